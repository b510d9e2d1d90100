-- Raises the error that says that a table cannot be read as it was, and leaves its whole reason in @fv$gap.
PROCEDURE _raise_gap(IN in_uow_id BIGINT, IN in_reason TEXT)
BEGIN
  DECLARE v_message VARCHAR(128) DEFAULT LEFT(CONCAT('A gap after uow ', in_uow_id, ': ', in_reason), 128);
  SET @fv$gap = in_reason;
  SIGNAL {{template "gapState"}} SET MESSAGE_TEXT = v_message;
END
