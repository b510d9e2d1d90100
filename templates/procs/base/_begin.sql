-- Commits, then starts a transaction in which INSERT ... SELECT locks nothing that it reads.
PROCEDURE _begin()
BEGIN
  COMMIT AND NO CHAIN NO RELEASE;
  SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
  START TRANSACTION;
END
