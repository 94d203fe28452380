//! The tree, and what can be wrong in it.

/// A stretch of one line. `file` counts the rubric's files in the order they were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 0.
    pub column: usize,
    pub length: usize,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub spot: Spot,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// Only a `plain` (unquoted) scalar can be null.
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Node>),
    /// Keys are distinct scalars.
    Map(Vec<(Node, Node)>),
}

/// Something wrong in a rubric's files.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Mistake {
    pub message: String,
    pub help: Option<String>,
    pub spot: Option<Spot>,
}

impl Mistake {
    pub fn at(spot: Spot, message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, spot: Some(spot) }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(&self.value, Value::Scalar { text, plain: true } if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } if !self.is_null() => Some(text),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|(_, value)| value)
    }

    fn entry(&self, key: &str) -> Option<&(Self, Self)> {
        match &self.value {
            Value::Map(entries) => entries.iter().find(|(name, _)| name.text() == Some(key)),
            _ => None,
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        let index = entries.iter().position(|(name, _)| name.text() == Some(key))?;
        Some(entries.remove(index).1)
    }

    /// Where a path such as `checks.2.points` leads, or else the last place on the way that exists.
    pub fn locate(&self, path: &str) -> Spot {
        let (mut node, mut spot) = (self, self.spot);
        let mut rest = Some(path);
        while let Some(path) = rest {
            // A key may hold dots itself, as the name of a file does.
            let (part, after) = path.split_once('.').filter(|_| node.entry(path).is_none()).unzip();
            let part = part.unwrap_or(path);
            rest = after;
            let next = match &node.value {
                Value::List(items) => {
                    part.parse().ok().and_then(|index: usize| items.get(index)).map(|item| (item, item))
                }
                // One value stands for a list of one.
                _ if part == "0" => continue,
                _ => node.entry(part).map(|(key, value)| (key, value)),
            };
            let Some((key, value)) = next else { break };
            (node, spot) = (value, if value.text().is_some() { value.spot } else { key.spot });
        }
        spot
    }
}
