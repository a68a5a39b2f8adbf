"""What people read and upload: pages, exports and the term."""
