-- The name of a table's column in its change log, where the log's own columns must not be shadowed.
FUNCTION _log_column(in_name TEXT) RETURNS TEXT
DETERMINISTIC NO SQL
RETURN IF(LOWER(in_name) IN ('dml_type', 'uow_id', 'fv$server_id', 'fv$gsn') OR LOWER(in_name) LIKE 'fv$own$%',
          CONCAT('fv$own$', in_name), in_name)
