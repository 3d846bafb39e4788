"""The one reader of rules that are stated in sentences and shown as drawings."""
