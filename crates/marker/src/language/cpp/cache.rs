//! Keeps our host and the precompiled system headers from one run to the next. It holds nothing of
//! a student's, and any failure only means that the file is built again.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use mazegrade_grader::files::MIB;
use tempfile::NamedTempFile;

const MOST_BYTES: u64 = 400 * MIB;
const MOST_FILES: usize = 200;

pub(super) struct Cache {
    folder: PathBuf,
    /// Has taken in everything that the files depend on, but their names.
    setting: DefaultHasher,
}

impl Cache {
    pub(super) fn open(setting: impl Hash) -> Option<Self> {
        let named = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .filter(|path| path.is_absolute());
        let folder = named
            .or_else(|| Some(env::home_dir()?.join(".cache")))?
            .join("mazegrade");
        fs::create_dir_all(&folder).ok()?;
        let mut hasher = DefaultHasher::new();
        setting.hash(&mut hasher);
        Some(Self {
            folder,
            setting: hasher,
        })
    }

    fn path(&self, name: impl Hash) -> PathBuf {
        let mut hasher = self.setting.clone();
        name.hash(&mut hasher);
        self.folder.join(format!("{:016x}", hasher.finish()))
    }

    pub(super) fn has(&self, name: impl Hash) -> bool {
        self.path(name).is_file()
    }

    /// Notes that a file would have been of use, and says whether an earlier run noted that too.
    pub(super) fn was_wanted(&self, name: impl Hash) -> bool {
        let noted = File::create_new(self.path(name).with_extension("wanted"));
        noted.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    }

    /// Says whether the file was there, and is now at `target`.
    pub(super) fn fetch(&self, name: impl Hash, target: &Path) -> bool {
        let copy = || {
            io::copy(
                &mut File::open(self.path(name))?,
                &mut File::create(target)?,
            )
        };
        copy().inspect_err(|_| _ = fs::remove_file(target)).is_ok()
    }

    pub(super) fn store(&self, name: impl Hash, source: &Path) -> io::Result<()> {
        let mut staged = NamedTempFile::new_in(&self.folder)?;
        io::copy(&mut File::open(source)?, staged.as_file_mut())?;
        // Half a header, after a power cut, would fail a student's build.
        staged.as_file().sync_all()?;
        staged.persist(self.path(name))?;
        self.remove_oldest()
    }

    fn remove_oldest(&self) -> io::Result<()> {
        let entries = fs::read_dir(&self.folder)?.flatten();
        let mut files: Vec<_> = entries
            .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
            .collect();
        files.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (index, (metadata, path)) in files.iter().enumerate() {
            bytes += metadata.len();
            if bytes > MOST_BYTES || index >= MOST_FILES {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
