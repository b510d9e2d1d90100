-- Declares our own unique key on a table: as its primary key, or as fv$key if the user has given one.
FUNCTION _key_clauses(in_own_columns LONGTEXT, in_primary_columns LONGTEXT) RETURNS LONGTEXT
DETERMINISTIC NO SQL
RETURN IFNULL({{sql `PRIMARY KEY (${in_primary_columns}), UNIQUE KEY fv$key (${in_own_columns})`}}, {{sql `PRIMARY KEY (${in_own_columns})`}})
