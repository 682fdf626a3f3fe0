//! Embeds `cases/` and `assignments/` in the full program.

use std::env;
use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=crates/cli/build.rs");
    embed("cases", &[".toml", ".snap", ".json"])?;
    embed("assignments", &[".toml", ".c", ".cpp", ".java", ".py"])
}

/// Writes FOLDER.rs, a list of each file's name and bytes.
fn embed(folder: &str, endings: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut entries = String::new();
    // The quick build reads the checkout's cases, so adding one must not make it compile again.
    if env::var_os("CARGO_FEATURE_FULL").is_some() {
        println!("cargo::rerun-if-changed={folder}");
        let mut walk = walkdir::WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter();
        while let Some(entry) = walk.next().transpose()? {
            // A course's own assignment in a checkout's cases is no part of the program.
            if folder == "cases"
                && entry.depth() > 0
                && entry.path().join("assignment.toml").exists()
            {
                walk.skip_current_dir();
            }
            let name = entry
                .path()
                .strip_prefix(folder)?
                .to_string_lossy()
                .replace('\\', "/");
            let is_hidden = name.split('/').any(|part| part.starts_with('.'));
            if !is_hidden && endings.iter().any(|ending| name.ends_with(ending)) {
                entries += &format!(
                    "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \
                     \"/{folder}/\", {name:?}))),\n"
                );
            }
        }
    }
    let list = Path::new(&env::var("OUT_DIR")?).join(format!("{folder}.rs"));
    Ok(std::fs::write(list, format!("&[\n{entries}]"))?)
}
