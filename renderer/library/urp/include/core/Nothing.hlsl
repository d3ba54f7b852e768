// Stands for the includes that only choose keywords for what is never on, or that serve passes which are never drawn.
