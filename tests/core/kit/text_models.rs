//! Writes the maker's nodes as ASCII FBX and as OBJ.

use undercroft::glam::{Affine3A, Vec3};

use super::maker::Node;

/// The id of the one material that every mesh has.
const MATERIAL: usize = 7;

/// An ASCII FBX file as 3ds Max writes it: in centimetres, with Z up.
#[derive(Default)]
pub struct Fbx {
    objects: String,
    connections: String,
    names: Vec<String>,
}

impl Fbx {
    /// A node's pivot is the translation of its transform, which does not move its triangles.
    pub fn of(node: &Node, color: [f32; 3]) -> Self {
        let mut fbx = Self::default();
        let [r, g, b] = color;
        fbx.objects += &format!(
            "Material: {MATERIAL}, \"Material::M_Brick\", \"\" {{\nShadingModel: \"lambert\"\n\
             Properties70: {{\nP: \"DiffuseColor\", \"Color\", \"\", \"A\",{r},{g},{b}\n}}\n}}\n"
        );
        fbx.add(node, 0);
        fbx
    }

    fn add(&mut self, node: &Node, parent: usize) {
        self.names.push(node.name.clone());
        let (id, name) = (self.id(&node.name), &node.name);
        let as_stored = |point: Vec3| list([point.x, -point.z, point.y].map(|part| part * 100.0));
        let corners = node.triangles.as_flattened();
        let (count, geometry) = (corners.len(), id + 1);
        let positions = list(corners.iter().copied().map(as_stored));
        let indices = list((0..count as i32).map(|i| if i % 3 == 2 { !i } else { i }));
        let (numbers, uvs) = (count * 3, list(vec!["0.25,0.75"; count]));
        let pivot = as_stored(node.transform.translation.into());
        self.objects += &format!(
            "Model: {id}, \"Model::{name}\", \"Mesh\" {{\nProperties70: {{\n\
             P: \"RotationPivot\", \"Vector3D\", \"Vector\", \"\",{pivot}\n}}\n}}\n\
             Geometry: {geometry}, \"Geometry::\", \"Mesh\" {{\n\
             Vertices: *{numbers} {{\na: {positions}\n}}\n\
             PolygonVertexIndex: *{count} {{\na: {indices}\n}}\n\
             LayerElementUV: 0 {{\nMappingInformationType: \"ByPolygonVertex\"\n\
             ReferenceInformationType: \"Direct\"\nUV: *{} {{\na: {uvs}\n}}\n}}\n}}\n",
            count * 2
        );
        for (child, parent) in [(id, parent), (geometry, id), (MATERIAL, id)] {
            self.connections += &format!("C: \"OO\",{child},{parent}\n");
        }
        for child in &node.children {
            self.add(child, id);
        }
    }

    fn id(&self, name: &str) -> usize {
        100 + 2 * self.names.iter().position(|own| own == name).unwrap()
    }

    /// Gives the material a colour texture. `content` is its embedded file, in base64.
    pub fn textured(mut self, path: &str, content: &str) -> Self {
        self.objects += &format!(
            "Texture: 8, \"Texture::map\", \"\" {{\nRelativeFilename: \"{path}\"\n}}\n\
             Video: 9, \"Video::map\", \"Clip\" {{\nRelativeFilename: \"{path}\"\n\
             Content: ,\"{content}\"\n}}\n"
        );
        self.connections += &format!("C: \"OP\",8,{MATERIAL}, \"DiffuseColor\"\nC: \"OO\",9,8\n");
        self
    }

    /// Adds an animation of one second, in which the node `name` rises by `metres`.
    pub fn raising(mut self, name: &str, metres: f32) -> Self {
        const SECOND: u64 = 46_186_158_000;
        self.objects += &format!(
            "AnimationStack: 10, \"AnimStack::Open\", \"\" {{\nProperties70: {{\n\
             P: \"LocalStart\", \"KTime\", \"Time\", \"\",0\n\
             P: \"LocalStop\", \"KTime\", \"Time\", \"\",{SECOND}\n}}\n}}\n\
             AnimationLayer: 11, \"AnimLayer::Base\", \"\" {{\n}}\n\
             AnimationCurveNode: 12, \"AnimCurveNode::T\", \"\" {{\n}}\n\
             AnimationCurve: 13, \"AnimCurve::\", \"\" {{\nKeyTime: *2 {{\na: 0,{SECOND}\n}}\n\
             KeyValueFloat: *2 {{\na: 0,{}\n}}\nKeyAttrFlags: *1 {{\na: 4\n}}\n\
             KeyAttrDataFloat: *4 {{\na: 0,0,0,0\n}}\nKeyAttrRefCount: *1 {{\na: 2\n}}\n}}\n",
            metres * 100.0
        );
        self.connections += &format!(
            "C: \"OO\",11,10\nC: \"OO\",12,11\nC: \"OP\",12,{}, \"Lcl Translation\"\n\
             C: \"OP\",13,12, \"d|Z\"\n",
            self.id(name)
        );
        self
    }

    pub fn text(&self) -> String {
        let axes = [("Up", 2, 1), ("Front", 1, -1), ("Coord", 0, 1)].map(|(name, axis, sign)| {
            format!(
                "P: \"{name}Axis\", \"int\", \"Integer\", \"\",{axis}\n\
                 P: \"{name}AxisSign\", \"int\", \"Integer\", \"\",{sign}\n"
            )
        });
        format!(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n\
             GlobalSettings: {{\nProperties70: {{\n{}\
             P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n}}\n}}\n\
             Objects: {{\n{}}}\nConnections: {{\n{}}}\n",
            axes.concat(),
            self.objects,
            self.connections
        )
    }
}

/// An OBJ file with an object for each node. It uses the material `brick` of `kit parts.mtl`.
pub fn obj(node: &Node) -> String {
    fn objects(node: &Node, transform: Affine3A) -> String {
        let transform = transform * node.transform;
        let mut text = format!("o {}\nusemtl brick\n", node.name);
        for triangle in &node.triangles {
            for Vec3 { x, y, z } in triangle.map(|corner| transform.transform_point3(corner)) {
                text += &format!("v {x} {y} {z}\n");
            }
            text += "f -3/1 -2/1 -1/1\n";
        }
        node.children.iter().fold(text, |text, child| text + &objects(child, transform))
    }
    format!("mtllib kit parts.mtl\nvt 0.25 0.75\n{}", objects(node, Affine3A::IDENTITY))
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(",")
}
