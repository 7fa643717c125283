"""Play between machines: the protocol, the host and the guest."""
