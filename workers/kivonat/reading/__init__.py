"""What a decision says: its sentences, its zones, who speaks in them, and its particulars."""
