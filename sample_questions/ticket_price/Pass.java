package ticket_price;

public enum Pass { NONE, STUDENT, MEMBER }
