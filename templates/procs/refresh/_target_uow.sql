-- Takes the watermark that a refresh starts from, and refuses a transaction beyond it.
PROCEDURE _target_uow(IN in_mview_id INT, IN in_uow_id BIGINT, OUT out_uow_id BIGINT)
BEGIN
  {{template "errorVariables"}}
  DECLARE v_started DATETIME(6) DEFAULT UTC_TIMESTAMP(6);
  BEGIN
    DECLARE EXIT HANDLER FOR SQLSTATE '45000'
    BEGIN
      {{template "readError"}}
      CALL _record_failure(in_mview_id, v_started, v_message);
      RESIGNAL;
    END;
    CALL _watermark(out_uow_id);
  END;
  IF in_uow_id > out_uow_id OR in_uow_id < 0 THEN
    CALL _fail(CONCAT('There is no uow_id ', in_uow_id, '; the latest is ', out_uow_id));
  END IF;
END
