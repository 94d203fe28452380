//! Reads the rubric's types out of the tree. The type decides what a scalar is, so `send: 2.50` is the text "2.50"
//! and `expect: no` the word "no"; and where a list is wanted, one value is a list of one.

use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};

use super::near_miss::near_miss;
use super::tree::{Mistake, Node, Value};

/// A newtype of this name gets an unquoted scalar as bytes, and so can tell `21` from `"21"`.
pub const KEEPING_QUOTES: &str = "KeepingQuotes";
/// An error quotes a value on one line.
const LONGEST_EXCERPT: usize = 60;

impl de::Error for Mistake {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), help: None, spot: None }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let mistake = unknown("key", key, known);
        match key.split_once(':') {
            Some((name, _)) if known.contains(&name) => mistake.help("put a space after the colon"),
            _ => mistake,
        }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        unknown("value", word, known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format_args!("the key `{key}` is missing"))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let expected = match expected.to_string().as_str() {
            "u8" => "a whole number from 0 to 255".to_owned(),
            "u16" | "u32" | "u64" | "usize" => "a whole number, neither negative nor huge".to_owned(),
            "i32" | "i64" => "a whole number".to_owned(),
            "f32" | "f64" => "a number, with a dot for decimals".to_owned(),
            "a boolean" => "`true` or `false`".to_owned(),
            "a string" => "text".to_owned(),
            "a sequence" => "a list".to_owned(),
            other if other.starts_with("struct ") || other == "a map" => "keys with their values".to_owned(),
            other => other.to_owned(),
        };
        let found = match found {
            Unexpected::Str(text) => format!("`{}`", excerpt(text)),
            Unexpected::Unit => "nothing".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "keys".to_owned(),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            other => other.to_string(),
        };
        Self::custom(format_args!("expected {expected}, but found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take_while(|&c| c != '\n').take(LONGEST_EXCERPT).collect()
}

fn unknown(kind: &str, word: &str, known: &[&str]) -> Mistake {
    let help = near_miss(word, known.iter().copied());
    <Mistake as de::Error>::custom(format_args!("unknown {kind} `{}`", excerpt(word)))
        .help(help.unwrap_or_else(|| format!("the {kind}s here are {}", known.join(", "))))
}

impl Node {
    /// The innermost value that an error passes through gives it its place.
    fn placed<T>(&self, result: Result<T, Mistake>) -> Result<T, Mistake> {
        result.map_err(|mistake| Mistake { spot: mistake.spot.or(Some(self.spot)), ..mistake })
    }

    pub fn read<T: de::DeserializeOwned>(&self) -> Result<T, Mistake> {
        self.placed(T::deserialize(self))
    }

    fn visit_number<'de, V: Visitor<'de>>(&self, text: &str, visitor: V) -> Result<V::Value, Mistake> {
        match (text.parse(), text.parse(), text.parse::<f64>()) {
            (Ok(whole), ..) => visitor.visit_u64(whole),
            (_, Ok(negative), _) => visitor.visit_i64(negative),
            (.., Ok(real)) if real.is_finite() => visitor.visit_f64(real),
            _ => visitor.visit_str(text),
        }
    }
}

fn visit_list<'de, V: Visitor<'de>>(items: &'de [Node], visitor: V) -> Result<V::Value, Mistake> {
    SeqDeserializer::new(items.iter()).deserialize_any(visitor)
}

fn visit_map<'de, V: Visitor<'de>>(entries: &'de [(Node, Node)], visitor: V) -> Result<V::Value, Mistake> {
    visitor.visit_map(Entries(MapDeserializer::new(entries.iter().map(|(key, value)| (key, value))), entries.iter()))
}

/// Places the errors that a type raises after reading its value, as an untagged enum does.
struct Entries<'de, M>(M, std::slice::Iter<'de, (Node, Node)>);

impl<'de, M: de::MapAccess<'de, Error = Mistake>> de::MapAccess<'de> for Entries<'de, M> {
    type Error = Mistake;

    fn next_key_seed<K: de::DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mistake> {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<V: de::DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        let result = self.0.next_value_seed(seed);
        match self.1.next() {
            Some((_, value)) => value.placed(result),
            None => result,
        }
    }
}

impl<'de> IntoDeserializer<'de, Mistake> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! forward {
    ($target:ident: $($method:ident)*) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            self.$target(visitor)
        })*
    };
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.placed(match &self.value {
            _ if self.is_null() => visitor.visit_unit(),
            Value::Scalar { text, .. } => visitor.visit_str(text),
            Value::List(items) => visit_list(items, visitor),
            Value::Map(entries) => visit_map(entries, visitor),
        })
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.text() {
            Some(text) => self.placed(self.visit_number(text, visitor)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.text().map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes" | "on") => visitor.visit_bool(true),
            Some("false" | "no" | "off") => visitor.visit_bool(false),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.placed(match &self.value {
            _ if self.is_null() => visit_list(&[], visitor),
            Value::List(items) => visit_list(items, visitor),
            _ => visit_list(std::slice::from_ref(self), visitor),
        })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.placed(match &self.value {
            _ if self.is_null() => visit_map(&[], visitor),
            // serde would fill a struct from a list, in the order of its fields.
            Value::List(_) => Err(de::Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.deserialize_map(visitor).map_err(|mistake| match &self.value {
            Value::Map(_) => mistake,
            _ => mistake.help(format!("the keys here are {}", fields.join(", "))),
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Mistake> {
        match &self.value {
            _ if name != KEEPING_QUOTES => visitor.visit_newtype_struct(self),
            Value::Scalar { text, plain: true } if !self.is_null() => visitor.visit_bytes(text.as_bytes()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _name: &str, known: &[&str], visitor: V) -> Result<V::Value, Mistake> {
        self.placed(match self.text() {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => Err(de::Error::custom(format_args!("expected one of {}", known.join(", ")))),
        })
    }

    forward!(deserialize_f64: deserialize_f32 deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward!(deserialize_f64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    serde::forward_to_deserialize_any!(char str string bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any);
}
