"""Starting a campaign, and where and how it is played."""
