; Handlers that come before their range, cover themselves, cover a single call, overlap, or end with the code.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    invokestatic HandlerRanges/retries()V
    invokestatic HandlerRanges/overlaps()V
    invokestatic HandlerRanges/fallsIn()V
    invokestatic HandlerRanges/toTheEnd()V
    return
.end method

.method static retries()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_0
    istore_0
    goto Call
Again:
    pop
    iinc 0 1
    iload_0
    invokestatic probe/Program/p(I)I
    iconst_3
    if_icmpge Done
Call:
    ldc "thrown"
    invokestatic probe/Program/fail(Ljava/lang/String;)I
    pop
Done:
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    return
    .catch java/lang/IllegalStateException from Again to Done using Again
.end method

.method static overlaps()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_1
    istore_0
A:
    invokestatic probe/Program/p()V
    iinc 0 10
B:
    invokestatic probe/Program/p()V
    iinc 0 100
    ldc "thrown"
C:
    invokestatic probe/Program/fail(Ljava/lang/String;)I
D:
    pop
    return
First:
    pop
    ldc "wrong handler"
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
Second:
    invokestatic probe/Program/p()V
    invokevirtual java/lang/Throwable/getMessage()Ljava/lang/String;
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    return
    .catch all from A to C using First
    .catch java/lang/ArithmeticException from B to D using First
    .catch java/lang/RuntimeException from C to D using Second
    .catch all from A to D using First
.end method

; The handler is also reached by falling into it, and by a jump.
.method static fallsIn()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_0
    istore_0
    aconst_null
Handler:
    invokestatic probe/Program/p()V
    pop
    iinc 0 1
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    iload_0
    iconst_2
    if_icmpgt Done
    iload_0
    iconst_2
    if_icmpeq Try
    aconst_null
    goto Handler
Try:
    ldc "thrown"
    invokestatic probe/Program/fail(Ljava/lang/String;)I
    pop
Done:
    return
    .catch all from Try to Done using Handler
.end method

.method static toTheEnd()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 0
    goto Try
Handler:
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
Try:
    ldc "thrown"
    invokestatic probe/Program/fail(Ljava/lang/String;)I
    pop
    return
End:
    .catch all from Try to End using Handler
.end method
