; only: frames
; An object that waits in a local is constructed by a handler, after a resumed call has thrown.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    new probe/Box
    astore_1
Try:
    ldc "thrown"
    invokestatic probe/Program/fail(Ljava/lang/String;)I
    pop
    return
Handler:
    pop
    aload_1
    iconst_1
    invokestatic probe/Program/p(I)I
    lconst_1
    invokespecial probe/Box/<init>(IJ)V
    aload_1
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
    .catch all from Try to Handler using Handler
.end method
