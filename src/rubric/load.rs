use super::Rubric;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Loads `luces`, `camellos` or a YAML file.
pub fn load(name_or_path: &str) -> Result<Rubric, Error> {
    let text = match name_or_path {
        "luces" => include_str!("../../rubrics/luces.yaml").to_owned(),
        "camellos" => include_str!("../../rubrics/camellos.yaml").to_owned(),
        path => std::fs::read_to_string(path).map_err(|error| Error(format!("cannot read {path}: {error}")))?,
    };
    serde_yaml::from_str(&text).map_err(|error| Error(format!("{name_or_path}: {error}")))
}
