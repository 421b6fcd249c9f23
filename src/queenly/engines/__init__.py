"""One algorithm a module. `queenly.answers` chooses among them."""
