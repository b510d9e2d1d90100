-- One row: the version of the layout of everything in this schema. It is made first, and marks the schema as an install.
CREATE TABLE IF NOT EXISTS {{schema}}.catalog_format (
  only_row TINYINT NOT NULL PRIMARY KEY DEFAULT 1,
  version INT NOT NULL
) {{template "catalog"}};
REPLACE INTO {{schema}}.catalog_format (version) VALUES ({{catalogFormat}});
