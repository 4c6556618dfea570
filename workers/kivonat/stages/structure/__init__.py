"""What each part of a decision is: its zones, who speaks in them, and what the header and ruling say."""
