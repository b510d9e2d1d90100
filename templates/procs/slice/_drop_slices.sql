-- Drops a set of slices, and the temporary tables that made them.
PROCEDURE _drop_slices(IN in_positions BIGINT UNSIGNED)
BEGIN
  DROP TEMPORARY TABLE IF EXISTS fv$change, fv$again, fv$first{{range until 4}}, fv$slice{{.}}{{end}};
  IF in_positions >> 4 THEN
    DROP TEMPORARY TABLE IF EXISTS fv$slice4{{range untilStep 5 61 1}}, fv$slice{{.}}{{end}};
  END IF;
END
