-- A row for each view.
CREATE TABLE IF NOT EXISTS {{schema}}.mview (
  mview_id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  mview_schema {{template "name"}} NOT NULL,
  mview_name {{template "name"}} NOT NULL,
  refresh_type ENUM('INCREMENTAL', 'COMPLETE') NOT NULL,
  enabled BOOLEAN NOT NULL DEFAULT FALSE,
  log_name {{template "name"}} NULL,
  refreshed_to_uow_id BIGINT NULL,
  computed_to_uow_id BIGINT NULL,
  UNIQUE KEY (mview_schema, mview_name)
) {{template "catalog"}};

-- What a view reads: a logged table or another view.
CREATE TABLE IF NOT EXISTS {{schema}}.mview_table (
  mview_id INT NOT NULL,
  position INT NOT NULL,
  log_id INT NULL,
  source_mview_id INT NULL,
  PRIMARY KEY (mview_id, position)
) {{template "catalog"}};
