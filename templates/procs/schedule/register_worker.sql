-- Makes this connection stand for a refresh worker, which is alive, and gets its share of the views, until it closes.
-- out_registered is false if another connection stands for that name.
PROCEDURE register_worker(IN in_worker TEXT, OUT out_registered BOOLEAN)
BEGIN
  DECLARE v_lock VARCHAR(64) DEFAULT _lock_name(CONCAT('worker', LEFT(SHA2(in_worker, 256), 24)));
  CALL _check_name('worker name', in_worker);
  SET out_registered = GET_LOCK(v_lock, 1) <=> 1;
  IF out_registered THEN
    CALL _begin();
    DELETE FROM mview_worker WHERE IS_FREE_LOCK(lock_name);
    INSERT IGNORE INTO mview_worker VALUES (in_worker, v_lock);
    {{template "commit"}};
  END IF;
END
