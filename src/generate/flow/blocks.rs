//! Splits a graph into blocks (biconnected components). A block is a single edge, or a subgraph
//! that stays connected when any one vertex is removed.

/// The two vertices of an edge. The graph is simple: no two edges join the same pair.
pub(super) type Endpoints = [usize; 2];

/// The adjacency list: for each vertex, its (neighbour, edge index) pairs.
pub(super) fn neighbours(count: usize, edges: &[Endpoints]) -> Vec<Vec<(usize, usize)>> {
    let mut neighbours = vec![Vec::new(); count];
    for (edge, &[a, b]) in edges.iter().enumerate() {
        neighbours[a].push((b, edge));
        neighbours[b].push((a, edge));
    }
    neighbours
}

/// The edge indices of each block of a connected graph, by Hopcroft and Tarjan's depth-first
/// search.
pub(super) fn blocks(count: usize, edges: &[Endpoints]) -> Vec<Vec<usize>> {
    struct Visit {
        vertex: usize,
        /// How many neighbours have been visited.
        seen: usize,
        /// The lowpoint: the least depth that a back edge from this subtree reaches.
        low: usize,
        /// The height of the edge stack before the edge that led here was pushed.
        stack_height: usize,
    }
    let neighbours = neighbours(count, edges);
    let mut depths = vec![None; count];
    let (mut blocks, mut edge_stack) = (Vec::new(), Vec::new());
    let mut path = vec![Visit { vertex: 0, seen: 0, low: 0, stack_height: 0 }];
    depths[0] = Some(0);
    while let Some(mut visit) = path.pop() {
        let depth = path.len();
        let Some(&(next, edge)) = neighbours[visit.vertex].get(visit.seen) else {
            let Some(parent) = path.last_mut() else { break };
            parent.low = parent.low.min(visit.low);
            if visit.low + 1 >= depth {
                blocks.push(edge_stack.split_off(visit.stack_height));
            }
            continue;
        };
        visit.seen += 1;
        match depths[next] {
            None => {
                depths[next] = Some(depth + 1);
                let stack_height = edge_stack.len();
                path.extend([visit, Visit { vertex: next, seen: 0, low: depth, stack_height }]);
                edge_stack.push(edge);
            }
            Some(above) => {
                if above + 1 < depth {
                    visit.low = visit.low.min(above);
                    edge_stack.push(edge);
                }
                path.push(visit);
            }
        }
    }
    blocks
}
