-- How far each named run of flexcdc tail has delivered a view's or a table's changes.
CREATE TABLE IF NOT EXISTS {{schema}}.feed_position (
  table_schema {{template "name"}} NOT NULL,
  table_name {{template "name"}} NOT NULL,
  name VARCHAR(255) NOT NULL,
  log_name {{template "name"}} NOT NULL,
  uow_id BIGINT NOT NULL,
  gsn BIGINT NOT NULL,
  PRIMARY KEY (table_schema, table_name, name)
) {{template "catalog"}};
