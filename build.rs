//! The built-in kits are embedded by a macro, which cannot tell Cargo when a file is added.

fn main() {
    println!("cargo::rerun-if-changed=assets/kits");
}
