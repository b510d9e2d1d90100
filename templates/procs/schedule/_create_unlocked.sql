-- Runs a CREATE TABLE ... SELECT that locks no row it reads. It starts a transaction of its own, so only the session's
-- isolation level reaches it.
PROCEDURE _create_unlocked(IN in_statement LONGTEXT, IN in_mode TEXT)
BEGIN
  DECLARE v_restore TEXT;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN CALL _run(v_restore); RESIGNAL; END;
  {{template "commit"}};
  CALL _run({{sql `SELECT @@session.${IF(_is_mariadb(), 'tx_isolation', 'transaction_isolation')} INTO @fv$last`}});
  SET v_restore = {{sql `SET SESSION TRANSACTION ISOLATION LEVEL ${REPLACE(@fv$last, '-', ' ')}`}};
  SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED;
  CALL _execute(in_statement, in_mode);
  CALL _run(v_restore);
  CALL _begin();
END
