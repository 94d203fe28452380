use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Rules about names, places and times. Those about place apply only where there is a repository to judge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct DeliveryRule {
    /// Report lateness in this check. Late work is rejected either way.
    pub on_time: bool,
    /// Reject work that is not in a folder of its own under this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder_under: Option<String>,
    /// Reject work that has no file with one of these endings.
    pub extensions: Vec<String>,
    /// Reject work that changes files that are not the student's.
    pub own_files_only: bool,
    /// Warn unless the student's folder matches this regular expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder_pattern: Option<String>,
    /// A folder name to show in that warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder_example: Option<String>,
    /// Warn unless there is a file with this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_name: Option<String>,
}
