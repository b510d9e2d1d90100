-- Lets large work group its rows in memory, until _leave.
PROCEDURE _make_room()
BEGIN
  SET SESSION tmp_table_size = GREATEST(@@session.tmp_table_size, 128 << 20), max_heap_table_size = GREATEST(@@session.max_heap_table_size, 128 << 20);
END
