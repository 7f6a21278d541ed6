"""Networks, as Lightning modules. Only the train stage imports them."""
