// Summarizes a file through sqlite-jdbc.
//
//   java -cp sqlite-jdbc.jar Summarize.java path/to/medsum article.xml

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

public final class Summarize {
  static Connection connect(String url, String library) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.enableLoadExtension(true);
    Connection connection = config.createConnection(url);
    try (PreparedStatement load = connection.prepareStatement("SELECT load_extension(?)")) {
      load.setString(1, library);
      load.execute();
    }
    // So that no later query can load a library of its own.
    connection.unwrap(SQLiteConnection.class).getDatabase().enable_load_extension(false);
    return connection;
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    if (arguments.length != 2) {
      System.err.println("usage: Summarize LIBRARY FILE");
      System.exit(2);
    }
    try (Connection connection = connect("jdbc:sqlite::memory:", arguments[0]);
        PreparedStatement query = connection.prepareStatement("SELECT summarize(?)")) {
      query.setBytes(1, Files.readAllBytes(Path.of(arguments[1])));
      try (ResultSet row = query.executeQuery()) {
        row.next();
        new PrintStream(System.out, true, StandardCharsets.UTF_8).println(row.getString(1));
      }
    }
  }
}
