"""A club's own rules: the form that edits a set, and the pages that weigh its impact and its balance."""
