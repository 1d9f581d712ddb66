package shop;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A pool of connections to H2 or PostgreSQL. Each statement commits by itself. */
final class Database extends HikariDataSource {
    Database(String url) throws IOException {
        setJdbcUrl(url);
        try (InputStream schema = Database.class.getResourceAsStream("/schema.sql")) {
            update(new String(schema.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /** Returns the number of rows that changed. */
    int update(String sql, String... values) {
        try (Connection connection = getConnection(); PreparedStatement statement = prepare(connection, sql, values)) {
            return statement.executeUpdate();
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Returns the first column. */
    List<String> query(String sql, String... values) {
        try (Connection connection = getConnection(); PreparedStatement statement = prepare(connection, sql, values)) {
            List<String> column = new ArrayList<>();
            for (ResultSet rows = statement.executeQuery(); rows.next();) {
                column.add(rows.getString(1));
            }
            return column;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, String[] values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setString(i + 1, values[i]);
        }
        return statement;
    }
}
