//! Tiled's XML: `.tmx` maps and `.tsx` tilesets.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::model::{Chunk, Data, Layer, Map, Object, Properties, Property, Tile, Tiles, Tileset};
use crate::import::error::{Fault, malformed};

pub(super) fn read_map(text: &str) -> Result<Map, Fault> {
    let document = parse(text)?;
    let map = document.root_element();
    if !map.has_tag_name("map") {
        return Err(malformed!("this XML holds a <{}>, not a Tiled <map>", map.tag_name().name()));
    }
    // Tiles have object groups too, for their collision shapes.
    let is_layer = |node: &Node| {
        matches!(node.tag_name().name(), "layer" | "objectgroup")
            && node.parent().is_some_and(|parent| !parent.has_tag_name("tile"))
    };
    Ok(Map {
        orientation: words(map, "orientation"),
        tilewidth: number(map, "tilewidth")?,
        tileheight: number(map, "tileheight")?,
        layers: map.descendants().filter(is_layer).map(layer).collect::<Result<_, _>>()?,
        tilesets: each(map, "tileset", tileset)?,
        properties: properties(map),
    })
}

pub(super) fn read_tileset(text: &str) -> Result<Tileset, Fault> {
    tileset(parse(text)?.root_element())
}

fn parse(text: &str) -> Result<Document<'_>, Fault> {
    // Old versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| malformed!("broken XML: {error}"))
}

fn layer(node: Node) -> Result<Layer, Fault> {
    let mut layer = Layer {
        name: words(node, "name"),
        width: number(node, "width")?,
        height: number(node, "height")?,
        objects: each(node, "object", object)?,
        ..Layer::default()
    };
    if let Some(data) = children(node, "data").next() {
        let encoding = data.attribute("encoding");
        layer.compression = words(data, "compression");
        layer.chunks = each(data, "chunk", |node| chunk(node, encoding))?;
        let is_infinite = node.document().root_element().attribute("infinite") == Some("1");
        if layer.chunks.is_empty() && !is_infinite {
            layer.data = Some(tiles(data, encoding)?);
        }
    }
    Ok(layer)
}

fn chunk(node: Node, encoding: Option<&str>) -> Result<Chunk, Fault> {
    Ok(Chunk {
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        data: tiles(node, encoding)?,
    })
}

fn tiles(node: Node, encoding: Option<&str>) -> Result<Data, Fault> {
    let text = node.text().unwrap_or_default();
    match encoding {
        None => each(node, "tile", |tile| number(tile, "gid")).map(Data::Ids),
        Some("base64") => Ok(Data::Base64(text.to_owned())),
        Some("csv") => {
            let ids =
                text.split(|c: char| c == ',' || c.is_whitespace()).filter(|id| !id.is_empty());
            let parse =
                |id: &str| id.parse().map_err(|_| at(node, format!("{id:?} is not a tile id")));
            ids.map(parse).collect::<Result<_, _>>().map(Data::Ids)
        }
        Some(other) => Err(at(node, format!("the encoding is {other:?}, not csv or base64"))),
    }
}

fn object(node: Node) -> Result<Object, Fault> {
    Ok(Object {
        name: words(node, "name"),
        class: class(node),
        gid: number(node, "gid")?,
        rotation: number(node, "rotation")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
    })
}

fn tileset(node: Node) -> Result<Tileset, Fault> {
    let tile = |tile: Node| {
        Ok(Tile { id: number(tile, "id")?, class: class(tile), properties: properties(tile) })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        tiles: Tiles::List(each(node, "tile", tile)?),
    })
}

fn properties(node: Node) -> Properties {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    let property =
        |node| Property { name: words(node, "name"), value: words(node, "value").into() };
    Properties::List(all.map(property).collect())
}

/// Tiled 1.9 wrote `class`; versions before and after it write `type`.
fn class(node: Node) -> String {
    node.attribute("type").or(node.attribute("class")).unwrap_or_default().to_owned()
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn each<T>(
    node: Node,
    tag: &str,
    read: impl Fn(Node) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    children(node, tag).map(read).collect()
}

fn words(node: Node, attribute: &str) -> String {
    node.attribute(attribute).unwrap_or_default().to_owned()
}

/// An attribute that is absent is zero.
fn number<T: FromStr + Default>(node: Node, attribute: &str) -> Result<T, Fault> {
    let Some(text) = node.attribute(attribute) else { return Ok(T::default()) };
    text.trim()
        .parse()
        .map_err(|_| at(node, format!("{attribute}={text:?} is not a usable number")))
}

fn at(node: Node, problem: String) -> Fault {
    let line = node.document().text_pos_at(node.range().start).row;
    malformed!("<{}> on line {line}: {problem}", node.tag_name().name())
}
