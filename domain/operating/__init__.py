"""What operators do. The command line, the operator schema and the console all come here."""
