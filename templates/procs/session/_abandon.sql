-- Ends a public routine that has failed.
PROCEDURE _abandon()
BEGIN
  {{template "rollback"}};
  DROP TEMPORARY TABLE IF EXISTS {{template "scratch"}};
  CALL _drop_slices(~0);
  CALL _leave();
END
