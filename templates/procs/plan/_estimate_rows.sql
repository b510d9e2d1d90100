-- The engine's own estimate of a table's rows.
FUNCTION _estimate_rows(in_schema TEXT, in_table TEXT) RETURNS BIGINT
READS SQL DATA
BEGIN
  DECLARE v_rows, v_expiry BIGINT;
  /*!80000 SET v_expiry = @@session.information_schema_stats_expiry, SESSION information_schema_stats_expiry = 0 */ /*M! DO 0 */;
  SELECT MAX(table_rows) INTO v_rows FROM information_schema.tables WHERE table_schema = in_schema AND table_name = in_table;
  /*!80000 SET SESSION information_schema_stats_expiry = v_expiry */ /*M! DO 0 */;
  RETURN GREATEST(IFNULL(v_rows, 0), 1);
END
