-- Puts fv$first in place of a slice's rows with the same keys, then deletes those that meet in_unwanted. REPLACE tells
-- keys apart as the index does, also one on a prefix.
PROCEDURE _put_first_images(IN in_plan_id INT, IN in_position INT, IN in_slice TEXT, IN in_unwanted TEXT)
BEGIN
  DECLARE v_columns, v_key_columns LONGTEXT;
  SELECT slice_columns, key_columns INTO v_columns, v_key_columns FROM plan_source WHERE plan_id = in_plan_id AND position = in_position;
  CALL _evaluate({{sql `REPLACE INTO ${in_slice} (${v_columns}) SELECT ${v_columns} FROM fv$first`}});
  CALL _write({{sql `DELETE s FROM fv$first AS f JOIN ${in_slice} AS s USING (${v_key_columns}) WHERE ${in_unwanted}`}});
END
