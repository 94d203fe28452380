list-and = { $first } y { $last }
