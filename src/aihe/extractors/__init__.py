"""Methods that extract opinions from sentences. `protocol` defines their interface, and `registry` lists them."""
