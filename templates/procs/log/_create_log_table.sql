-- Creates a log's table, with its own columns and those of in_select, which may be empty.
PROCEDURE _create_log_table(IN in_name TEXT, IN in_select LONGTEXT)
BEGIN
  CALL _run({{sql `
    CREATE TABLE ${_quote(in_name)} (
      dml_type TINYINT NOT NULL DEFAULT 0,
      uow_id BIGINT NOT NULL DEFAULT 0,
      fv$server_id INT UNSIGNED NOT NULL DEFAULT 0,
      fv$gsn BIGINT NOT NULL DEFAULT 0,
      PRIMARY KEY (uow_id, fv$gsn)
    ) ENGINE=InnoDB ROW_FORMAT=DYNAMIC ${in_select}`}});
END
