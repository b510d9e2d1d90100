-- Waits until flexcdc has logged all that was committed before the call, and gives the last such transaction.
PROCEDURE current_uow(OUT out_uow_id BIGINT)
BEGIN
  CALL _begin();
  CALL _watermark(out_uow_id);
  COMMIT AND NO CHAIN NO RELEASE;
END
