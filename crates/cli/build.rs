//! Embeds `cases/` in the full program.

use std::env;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let mut entries = String::new();
    println!("cargo::rerun-if-changed=crates/cli/build.rs");
    // The quick build reads the checkout's cases, so adding one must not make it compile again.
    if env::var_os("CARGO_FEATURE_FULL").is_some() {
        println!("cargo::rerun-if-changed=cases");
        for entry in walkdir::WalkDir::new("cases").sort_by_file_name() {
            let name = entry?
                .path()
                .strip_prefix("cases")?
                .to_string_lossy()
                .replace('\\', "/");
            let is_hidden = name.split('/').any(|part| part.starts_with('.'));
            if !is_hidden
                && [".toml", ".snap", ".json"]
                    .iter()
                    .any(|ending| name.ends_with(ending))
            {
                entries += &format!(
                    "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \
                     \"/cases/\", {name:?}))),\n"
                );
            }
        }
    }
    Ok(std::fs::write(
        Path::new(&env::var("OUT_DIR")?).join("cases.rs"),
        format!("&[\n{entries}]"),
    )?)
}
