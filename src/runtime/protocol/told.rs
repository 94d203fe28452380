//! The `Z` records: how a call ended, or more of how the program did.

use super::fields::{Spot, decode_text};
use crate::model::Datum;

/// A host sends no deeper value.
const DEEPEST: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Told {
    /// `status N`, unless it is 0.
    Status(u8),
    /// `raised UNIT LINE ERROR CLASS...`: the exception's class, and then those that it extends.
    Raised { spot: Spot, error: String, classes: Vec<String> },
    /// `returned VALUE`
    Returned(Datum),
    /// `missing NAME...`: there is no such function, and these are the names that there are.
    Missing(Vec<String>),
    /// `unfit SIGNATURE`: the function cannot take those arguments.
    Unfit(String),
}

impl Told {
    /// Of a program that has ended by itself.
    pub fn status(told: Option<&Self>) -> u8 {
        if let Some(Self::Status(status)) = told { *status } else { 0 }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut fields = text.split(' ');
        Some(match fields.next()? {
            "status" => Self::Status(fields.next()?.parse().ok()?),
            "raised" => Self::Raised {
                spot: Spot::parse(fields.next()?, fields.next()?)?,
                error: decode_text(fields.next()?)?,
                classes: fields.map(decode_text).collect::<Option<_>>()?,
            },
            "returned" => Self::Returned(datum(&mut fields, 0)?),
            "missing" => Self::Missing(fields.map(decode_text).collect::<Option<_>>()?),
            "unfit" => Self::Unfit(decode_text(fields.next()?)?),
            _ => return None,
        })
    }
}

/// `n`, `t`, `f`, `#NUMBER`, a text, `o` and a text, or `[`, `<` or `{` with a count and then that many items.
fn datum(fields: &mut std::str::Split<char>, depth: usize) -> Option<Datum> {
    let field = fields.next().filter(|_| depth <= DEEPEST)?;
    let (kind, rest) = field.split_at_checked(1)?;
    let count = || rest.parse().ok().map(|count: usize| 0..count);
    let mut item = || datum(fields, depth + 1);
    Some(match kind {
        "n" => Datum::Nothing,
        "t" | "f" => Datum::Truth(kind == "t"),
        "#" => Datum::Number(rest.to_owned()),
        "x" => Datum::Text(decode_text(field)?),
        "o" => Datum::Object(decode_text(rest)?),
        "[" => Datum::List(count()?.map(|_| item()).collect::<Option<_>>()?),
        "<" => Datum::Set(count()?.map(|_| item()).collect::<Option<_>>()?),
        "{" => Datum::Map(count()?.map(|_| Some((item()?, item()?))).collect::<Option<_>>()?),
        _ => return None,
    })
}
