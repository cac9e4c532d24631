//! Cuts a graph into blocks: the parts that no one vertex holds together. A block is a single edge,
//! or else a mesh of cycles.

/// The two vertices that an edge joins. No two edges join the same two.
pub(super) type Edge = [usize; 2];

/// For each vertex, its neighbours, each with the number of the edge that leads there.
pub(super) fn neighbours(count: usize, edges: &[Edge]) -> Vec<Vec<(usize, usize)>> {
    let mut neighbours = vec![Vec::new(); count];
    for (edge, &[a, b]) in edges.iter().enumerate() {
        neighbours[a].push((b, edge));
        neighbours[b].push((a, edge));
    }
    neighbours
}

/// The numbers of the edges of each block of a connected graph, by Hopcroft and Tarjan's search.
pub(super) fn blocks(count: usize, edges: &[Edge]) -> Vec<Vec<usize>> {
    struct Visit {
        vertex: usize,
        /// How many of its neighbours have been looked at.
        seen: usize,
        /// The least depth that any edge from it or below it leads back to.
        low: usize,
        /// How many edges were open before the one that led here.
        opened: usize,
    }
    let neighbours = neighbours(count, edges);
    let mut depths = vec![None; count];
    let (mut blocks, mut open) = (Vec::new(), Vec::new());
    let mut path = vec![Visit { vertex: 0, seen: 0, low: 0, opened: 0 }];
    depths[0] = Some(0);
    while let Some(mut visit) = path.pop() {
        let depth = path.len();
        let Some(&(next, edge)) = neighbours[visit.vertex].get(visit.seen) else {
            let Some(parent) = path.last_mut() else { break };
            parent.low = parent.low.min(visit.low);
            if visit.low + 1 >= depth {
                blocks.push(open.split_off(visit.opened));
            }
            continue;
        };
        visit.seen += 1;
        match depths[next] {
            None => {
                depths[next] = Some(depth + 1);
                path.extend([
                    visit,
                    Visit { vertex: next, seen: 0, low: depth, opened: open.len() },
                ]);
                open.push(edge);
            }
            Some(above) => {
                if above + 1 < depth {
                    visit.low = visit.low.min(above);
                    open.push(edge);
                }
                path.push(visit);
            }
        }
    }
    blocks
}
