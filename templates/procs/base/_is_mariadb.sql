-- Whether the server is MariaDB.
FUNCTION _is_mariadb() RETURNS BOOLEAN
DETERMINISTIC NO SQL
RETURN @@version LIKE '%MariaDB%'
