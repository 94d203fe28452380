//! Rebuilds when an embedded folder changes, which `include_dir!` cannot notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=messages");
}
