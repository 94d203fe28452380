//! What a node is, in terms that fit both grammars.

use super::syntax::Node;

impl<'a> Node<'a> {
    /// The expression inside any parentheses.
    pub fn bare(mut self) -> Self {
        while self.kind() == "parenthesized_expression"
            && let Some(inner) = self.parts().next()
        {
            self = inner;
        }
        self
    }

    /// Whether its parts are statements or members.
    pub fn is_block(self) -> bool {
        matches!(
            self.kind(),
            "module"
                | "program"
                | "block"
                | "class_body"
                | "interface_body"
                | "constructor_body"
                | "switch_block"
                | "switch_block_statement_group"
                | "enum_body"
        )
    }

    pub fn is_statement(self) -> bool {
        self.index > 0 && self.is_part() && self.parent().is_block() && !matches!(self.kind(), "ERROR" | "switch_label")
    }

    pub fn is_loop(self) -> bool {
        matches!(self.kind(), "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement")
    }

    /// A Python string that stands alone, as documentation or to switch code off.
    pub fn is_docstring(self) -> bool {
        self.kind() == "string"
            && self.parent().kind() == "expression_statement"
            && self.parent().span().end == self.span().end
    }

    /// For a call or a `new`, the last part of the name called.
    pub fn callee(self) -> Option<&'a str> {
        match self.kind() {
            "call" => self.field("function").map(Self::bare).and_then(|function| match function.kind() {
                "identifier" => Some(function.text()),
                _ => function.field("attribute").map(Self::text),
            }),
            "method_invocation" => Some(self.field_text("name")),
            "object_creation_expression" => Some(simple_type(self.field_text("type"))),
            _ => None,
        }
    }

    /// For a call, what stands before the dot.
    pub fn receiver(self) -> Option<Self> {
        self.field("function").unwrap_or(self).field("object")
    }

    pub fn arguments(self) -> impl Iterator<Item = Self> {
        self.field("arguments").into_iter().flat_map(Self::parts)
    }

    pub fn number(self) -> Option<f64> {
        matches!(self.kind(), "integer" | "float" | "decimal_integer_literal" | "decimal_floating_point_literal")
            .then(|| self.text().trim_end_matches(['f', 'F', 'd', 'D', 'l', 'L']).replace('_', "").parse().ok())?
    }

    /// A literal as written, without its quotes.
    pub fn literal(self) -> Option<&'a str> {
        match self.kind() {
            "string" if self.parts().any(|part| part.kind() == "interpolation") => None,
            "string" => Some(self.parts().find(|part| part.kind() == "string_content").map_or("", Self::text)),
            "string_literal" => Some(self.text().trim_matches('"')),
            "character_literal" => Some(self.text().trim_matches('\'')),
            "true" | "false" | "none" | "null_literal" => Some(self.text()),
            "unary_operator" | "unary_expression" => self.parts().next()?.number().map(|_| self.text()),
            _ => self.number().map(|_| self.text()),
        }
    }
}

/// `ArrayList` for `java.util.ArrayList<String>`.
pub fn simple_type(written: &str) -> &str {
    written.split('<').next().and_then(|name| name.rsplit('.').next()).unwrap_or(written).trim()
}
