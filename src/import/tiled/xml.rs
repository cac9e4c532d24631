//! Parses Tiled's XML: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::str::FromStr;

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use super::data::{Chunk, Data};
use super::model::{
    Layer, Listed, Map, Object, Point, Properties, Property, Template, Tile, Tileset,
};
use crate::import::error::{Fault, malformed};

/// Each element takes a few hundred bytes to parse. This is enough for two layers of 1000x1000 in
/// Tiled's oldest encoding, which has an element for each cell.
const MAX_ELEMENTS: usize = 1 << 21;
const MAX_DEPTH: usize = 64;

pub(super) fn read_map(text: &str) -> Result<Map, Fault> {
    let document = parse(text, "map")?;
    let map = document.root_element();
    Ok(Map {
        orientation: string(map, "orientation"),
        tilewidth: number(map, "tilewidth")?,
        tileheight: number(map, "tileheight")?,
        layers: layers(map, map.attribute("infinite") == Some("1"))?,
        tilesets: each(map, "tileset", tileset)?,
        properties: properties(map),
    })
}

pub(super) fn read_tileset(text: &str) -> Result<Tileset, Fault> {
    tileset(parse(text, "tileset")?.root_element())
}

pub(super) fn read_template(text: &str) -> Result<Template, Fault> {
    let document = parse(text, "template")?;
    let template = document.root_element();
    Ok(Template {
        tileset: each(template, "tileset", tileset)?.pop(),
        object: each(template, "object", object)?.pop().unwrap_or_default(),
    })
}

fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>, Fault> {
    let text = text.trim_start();
    precheck(text, root)?;
    // Old versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| malformed!("broken XML: {error}"))
}

/// Refuses XML that is not Tiled's or would not fit in memory, before a tree is built.
fn precheck(text: &str, root: &str) -> Result<(), Fault> {
    if text.contains("<!ENTITY") {
        return Err(malformed!("this XML declares entities, which Tiled never does"));
    }
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut elements, mut depth) = (0, 0_usize);
    loop {
        let event = reader.read_event();
        if let Ok(Event::Start(tag) | Event::Empty(tag)) = &event {
            let name = tag.local_name();
            let name = String::from_utf8_lossy(name.as_ref().as_ref());
            if elements == 0 && name != root {
                return Err(malformed!("this XML holds a <{name:.40}>, not a Tiled <{root}>"));
            }
        }
        match event {
            Ok(Event::Start(_)) => (elements, depth) = (elements + 1, depth + 1),
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Empty(_) | Event::Comment(_) | Event::PI(_)) if depth > 0 => elements += 1,
            // The full parser will report where the error is.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
        if depth > MAX_DEPTH {
            return Err(malformed!("this XML is nested more than {MAX_DEPTH} deep"));
        }
        if elements > MAX_ELEMENTS {
            return Err(malformed!(
                "this XML has over {MAX_ELEMENTS} elements; save its layers as CSV or Base64"
            ));
        }
    }
}

fn layers(parent: Node, is_infinite: bool) -> Result<Vec<Layer>, Fault> {
    let is_layer =
        |node: &Node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "group");
    parent.children().filter(is_layer).map(|node| layer(node, is_infinite)).collect()
}

fn layer(node: Node, is_infinite: bool) -> Result<Layer, Fault> {
    let mut layer = Layer {
        name: string(node, "name"),
        class: string(node, "class"),
        properties: properties(node),
        visible: node.attribute("visible").map(|value| value != "0"),
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        objects: each(node, "object", object)?,
        layers: layers(node, is_infinite)?,
        ..Layer::default()
    };
    if let Some(data) = children(node, "data").next() {
        let encoding = data.attribute("encoding");
        layer.compression = string(data, "compression");
        layer.chunks = each(data, "chunk", |node| chunk(node, encoding))?;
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
            let parse = |id: &str| {
                id.parse().map_err(|_| error_at(node, format!("{id:?} is not a tile id")))
            };
            ids.map(parse).collect::<Result<_, _>>().map(Data::Ids)
        }
        Some(other) => Err(error_at(node, format!("the encoding is {other:?}, not csv or base64"))),
    }
}

fn object(node: Node) -> Result<Object, Fault> {
    Ok(Object {
        name: string(node, "name"),
        class: class(node),
        gid: number(node, "gid")?,
        properties: properties(node),
        template: node.attribute("template").map(str::to_owned),
        rotation: node.attribute("rotation").map(|_| number(node, "rotation")).transpose()?,
        polygon: each(node, "polygon", points)?.pop().unwrap_or_default(),
        polyline: each(node, "polyline", points)?.pop().unwrap_or_default(),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
    })
}

fn points(node: Node) -> Result<Vec<Point>, Fault> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    let error = |pair| error_at(node, format!("{pair:?} is not a point"));
    pairs.map(|pair| point(pair).ok_or_else(|| error(pair))).collect()
}

fn tileset(node: Node) -> Result<Tileset, Fault> {
    let tile = |tile: Node| {
        Ok(Tile {
            id: number(tile, "id")?,
            class: class(tile),
            properties: properties(tile),
            objectgroup: layers(tile, false)?.pop(),
        })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        name: string(node, "name"),
        objectalignment: string(node, "objectalignment"),
        tiles: Listed::List(each(node, "tile", tile)?),
        ..Tileset::default()
    })
}

fn properties(node: Node) -> Properties {
    let all = children(node, "properties").flat_map(|list| children(list, "property"));
    let property = |node: Node| {
        // Tiled writes a value of several lines as the element's text.
        let value = node.attribute("value").or(node.text()).unwrap_or_default();
        Property { name: string(node, "name"), value: value.into() }
    };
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

fn string(node: Node, attribute: &str) -> String {
    node.attribute(attribute).unwrap_or_default().to_owned()
}

/// An attribute that is absent is zero.
fn number<T: FromStr + Default>(node: Node, attribute: &str) -> Result<T, Fault> {
    let Some(text) = node.attribute(attribute) else { return Ok(T::default()) };
    let error = |_| error_at(node, format!("{attribute}={text:?} is not a usable number"));
    text.trim().parse().map_err(error)
}

fn error_at(node: Node, problem: String) -> Fault {
    let line = node.document().text_pos_at(node.range().start).row;
    malformed!("<{}> on line {line}: {problem}", node.tag_name().name())
}
