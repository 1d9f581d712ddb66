; Unreachable code, with pausable calls and handlers of its own.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    iconst_5
    istore_1
    goto Live
Dead:
    invokestatic probe/Program/p()V
    iload_1
    invokestatic probe/Program/p(I)I
    pop
DeadEnd:
    goto Dead
DeadHandler:
    pop
    invokestatic probe/Program/p()V
Live:
    iload_1
    invokestatic probe/Program/p(I)I
    i2l
    invokestatic probe/Program/log(J)V
    return
    invokestatic probe/Program/p()V
    aconst_null
    athrow
    .catch java/lang/RuntimeException from Dead to DeadEnd using DeadHandler
.end method
