"""What every resource shares: errors, parsing, paging, versions and the schema."""
