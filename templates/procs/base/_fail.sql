-- Raises an error. MySQL keeps only 128 characters, so a message gives its cause first.
PROCEDURE _fail(IN in_message LONGTEXT)
BEGIN
  DECLARE v_message VARCHAR(512) CHARACTER SET utf8mb4 DEFAULT LEFT(in_message, IF(_is_mariadb(), 500, 128));
  SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = v_message;
END
