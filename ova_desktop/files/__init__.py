"""Everything that touches a disk: data sets, pictures, models, exports and the user's drawings."""
