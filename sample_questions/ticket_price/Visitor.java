package ticket_price;

public record Visitor(int age, Pass pass) { }
