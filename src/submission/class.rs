//! Recognises each path and gathers the class.

use super::git::Repository;
use super::{Class, Error, Request, Submission, folder, intake, names, pulls};

pub fn collect(request: &Request) -> Result<Class, Error> {
    let mut class = Class { submissions: Vec::new(), recognised: Vec::new(), notices: Vec::new() };
    for path in &request.paths {
        if request.pull_requests {
            let repository = Repository::holding(path)?;
            class.submissions.extend(pulls::all(&repository, &repository.references()?, request)?);
            class.recognised.push(format!("{}: pull requests", path.display()));
            continue;
        }
        let output = request.output.as_ref().and_then(|output| output.canonicalize().ok());
        for child in std::fs::read_dir(path).map_err(|cause| Error::reading(path, cause))? {
            let child = child.map_err(|cause| Error::reading(path, cause))?.path();
            if child.is_dir() && !names::is_tool_folder(&names::of(&child)) && child.canonicalize().ok() != output {
                let mut submission = Submission::named(&names::of(&child));
                intake::take(&mut submission, &mut folder::Disk, folder::list(&child, request), request);
                class.submissions.push(submission);
            }
        }
        class.recognised.push(format!("{}: one folder for each student", path.display()));
    }
    class.submissions.sort_by(|left, right| left.id.cmp(&right.id));
    Ok(class)
}
