-- Raises the error that says that a table cannot be read as it was.
PROCEDURE _raise_gap(IN in_uow_id BIGINT, IN in_reason TEXT)
BEGIN
  DECLARE v_message VARCHAR(128) DEFAULT LEFT(CONCAT('A gap after uow ', in_uow_id, ': ', in_reason), 128);
  SIGNAL {{template "gapState"}} SET MESSAGE_TEXT = v_message;
END
