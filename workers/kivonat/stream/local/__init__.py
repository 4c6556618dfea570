"""A broker and workers as processes of this machine, which end when their parent does."""
